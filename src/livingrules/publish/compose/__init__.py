"""What all documents share: rules, marks, notes, tables and the words for a change."""
