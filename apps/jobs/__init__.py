"""Background work that survives a lost message or a killed worker."""
