"""Named feature templates, hashed as integer arrays over whole batches."""
