"""The stages of a purchase, acted out through the same actions that the pages and the API call."""
