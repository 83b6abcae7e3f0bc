"""The rules of Pirates of Maracaibo. These modules are compiled; M1 to C13 refer to docs/pirates.md."""
