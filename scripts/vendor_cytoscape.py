"""Copies Cytoscape.js and its licence from its npm package into the page's files. Needs npm.

To upgrade, set VERSION, and INTEGRITY to what `npm view cytoscape@VERSION dist.integrity` prints.
"""

import base64
import hashlib
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

VERSION = "3.35.1"
INTEGRITY = "sha512-Eq7vF+RzjDVmUrfm/FpgVHHhnHKEjHLhbLlvbLfsUnDYgQHZ3WoQzMUWPz5F5OCDSBmoobMmL5xGqvrPOmzcAg=="
FILES = {"package/dist/cytoscape.esm.min.mjs": "cytoscape.min.js", "package/LICENSE": "cytoscape.LICENSE"}
VENDOR = Path(__file__).parents[1] / "engine/askback/web/static/vendor"


def main() -> None:
    npm = shutil.which("npm") or sys.exit("this needs npm, which comes with Node.js")
    with TemporaryDirectory() as folder:
        subprocess.run([npm, "pack", "--silent", f"cytoscape@{VERSION}"], cwd=folder, check=True)
        [package] = Path(folder).glob("*.tgz")
        found = "sha512-" + base64.b64encode(hashlib.sha512(package.read_bytes()).digest()).decode()
        if found != INTEGRITY:
            sys.exit(f"{package.name} has the checksum {found}, and not {INTEGRITY}; nothing was copied")
        VENDOR.mkdir(exist_ok=True)
        with tarfile.open(package) as archive:
            for source, name in FILES.items():
                content = archive.extractfile(source) or sys.exit(f"{source} is no file")
                (VENDOR / name).write_bytes(content.read())


if __name__ == "__main__":
    main()
