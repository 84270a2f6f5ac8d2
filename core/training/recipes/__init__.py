"""How each shipped model is made from public data, and measured. One file a family of models."""
