"""What the user named as sources: URLs, files, folders, archives and saved results."""
