"""Speed and memory, as ratios measured side by side. A module with a `run` function is a benchmark."""
