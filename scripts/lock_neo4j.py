"""Lock the jars of a Neo4j release: `python scripts/lock_neo4j.py 5.26.30`. Needs Maven."""

import argparse
import hashlib
import subprocess
import tempfile
from pathlib import Path

LOCK = Path(__file__).parents[1] / "engine/askback/server/neo4j.lock"
POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>askback</groupId><artifactId>lock</artifactId><version>1</version>
  <dependencies><dependency>
    <groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{version}</version>
  </dependency></dependencies>
</project>"""


def resolve(version: str, workspace: Path) -> Path:
    """Copy the release's runtime closure into a folder laid out as a Maven repository."""
    (workspace / "pom.xml").write_text(POM.format(version=version), "utf-8")
    options = ["-DincludeScope=runtime", "-Dmdep.useRepositoryLayout=true", "-DoutputDirectory=jars"]
    subprocess.run(["mvn", "-B", "-q", "dependency:copy-dependencies", *options], cwd=workspace, check=True)
    return workspace / "jars"


def lock_line(jar: Path, repository: Path) -> str:
    *group, artifact, version, _ = jar.relative_to(repository).parts
    classifier = jar.stem.removeprefix(f"{artifact}-{version}").removeprefix("-")
    coordinates = ":".join(filter(None, [".".join(group), artifact, version, classifier]))
    content = jar.read_bytes()
    return f"{coordinates} {len(content)} {hashlib.sha256(content).hexdigest()}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("version")
    with tempfile.TemporaryDirectory() as workspace:
        repository = resolve(parser.parse_args().version, Path(workspace))
        lines = sorted(lock_line(jar, repository) for jar in repository.rglob("*.jar"))
    header = "# Made by scripts/lock_neo4j.py: group:artifact:version[:classifier] bytes SHA-256\n"
    LOCK.write_text(header + "".join(lines), "utf-8")
    print(f"Locked {len(lines)} jars in {LOCK}")


if __name__ == "__main__":
    main()
