"""What `serve` runs: Uvicorn, and the embedded workers."""
