"""The catalogue of models: their names, kinds, folders, facts and stored evidence."""
