"""Questions between the buyer and vendors, in both directions."""
