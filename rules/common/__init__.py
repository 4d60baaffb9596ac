"""The commands and rules that every rule set shares."""
