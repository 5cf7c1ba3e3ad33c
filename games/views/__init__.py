"""The pages. Each view is thin: it reads a form, calls an action, and shows what the viewer may see."""
