"""Playing many games in parallel: in processes of this machine, or on a Dask cluster."""
