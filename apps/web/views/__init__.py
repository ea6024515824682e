"""One module for each part of the path. A view makes one call to an action or a few to queries."""
