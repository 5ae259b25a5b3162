"""What the files on disk say: which problem it is, its programs and its samples."""
