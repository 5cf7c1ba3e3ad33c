"""What each command in a reply does. Importing a module registers its commands."""
