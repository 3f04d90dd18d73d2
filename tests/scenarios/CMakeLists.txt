muster_subfolders()
