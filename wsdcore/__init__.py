"""Word sense disambiguation with no database: records, file formats, methods and their evaluation."""
