"""EMSEE, the algebra of elided phrases: `(B ⊕ T) * cells` is "B cells" and "T cells"."""
