"""The one pipeline that reads posts, and the record that it fills for each."""
