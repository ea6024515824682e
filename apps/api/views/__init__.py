"""One module for each part of the path. A method makes one call to an action or a query."""
