"""One hash chain per procurement, which nothing may rewrite."""
