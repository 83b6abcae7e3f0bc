"""People: who a browser is, on which devices, and with which settings. There is no sign-up."""
