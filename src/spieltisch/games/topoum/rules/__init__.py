"""The rules of Topoum. These modules are compiled; T1 to T23 refer to docs/topoum.md."""
