"""The rules of Havalandi. These modules are compiled; V1 to V22 refer to docs/havalandi.md."""
