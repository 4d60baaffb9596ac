"""The Battlemap server: a Django project and its one app."""
