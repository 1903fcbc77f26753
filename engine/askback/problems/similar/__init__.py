"""Document subset finding: which other documents belong with these?"""
