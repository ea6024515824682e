"""Evidence Pack: from vendor claims and a held-out test set to a signed decision record."""
