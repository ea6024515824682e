"""The rules, statistics and formats. No Django, no database, no clock."""
