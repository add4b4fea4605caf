"""A designer's spreadsheet to rows of attributes.

A file becomes a `Sheet` of text when it is opened, so that a record can hold it. Only once the
overlays are merged is it known what `columns`, `blank`, `holds` and `rows` say, and then
`read_table` makes a `Table` of it. A column that cannot be read for sure is left out with its
`doubts`, which the checker reports if a rule wants that column.
"""
