package schema

import (
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/types"
)

// Apply makes the change that one DDL statement describes, and returns the table that it made or altered, if any.
// It refuses nothing: a table that exists is replaced, and a change to one that does not is ignored.
func (c *Catalog) Apply(statement tree.Statement) *Table {
	switch s := statement.(type) {
	case *tree.CreateTable:
		return c.createTable(s)
	case *tree.CreateView:
		table := c.newTable(s.Name, false)
		table.View = s
		c.addResultColumns(table, s.Query, s.Columns)
		return table
	case *tree.AlterTable:
		return c.alterTable(s)
	case *tree.CreateIndex:
		if table := c.Table(s.Table); table != nil {
			return c.change(table, func(table *Table) { c.addIndex(table, s) })
		}
	case *tree.DropTable:
		for _, name := range s.Names {
			if table := c.Table(name); table != nil {
				c.drop(table)
			}
		}
	case *tree.CreateEnum:
		c.enums[c.key(s.Name.Last())] = s.Values
	case *tree.CreateDomain:
		c.domains[c.key(s.Name.Last())] = s
	case *tree.Use:
		c.use(s)
	case *tree.CreateSequence:
		c.declare(s.Name.Last().Name)
	}
	return nil
}

func (c *Catalog) stored(name *tree.Ident) string { return c.dialect.Fold(name.Name, name.Quoted()) }

func (c *Catalog) key(name *tree.Ident) string { return c.dialect.NameKey(name.Name, name.Quoted()) }

func (c *Catalog) newTable(name *tree.Name, temporary bool) *Table {
	if old := c.Existing(name); old != nil && old.Temporary == temporary {
		c.remove(old)
	}
	c.lastID++
	table := &Table{
		ID: c.lastID, Name: c.stored(name.Last()), Temporary: temporary,
		dialect: c.dialect, home: c.current, name: c.candidates(name)[0], path: c.pathOf(name), byKey: map[string]*Column{},
	}
	qualifier := name.Qualifier()
	if len(qualifier) == 0 && len(c.current.Schemas) > 0 {
		qualifier = c.current.Schemas[:1]
	}
	for _, part := range qualifier {
		table.Qualifier = append(table.Qualifier, c.stored(part))
	}
	c.put(table)
	return table
}

func (c *Catalog) createTable(s *tree.CreateTable) *Table {
	if old := c.Existing(s.Name); old != nil && s.IfNotExists {
		return old
	}
	var model *Table
	if s.Like != nil {
		model = c.Table(s.Like)
	}
	table := c.newTable(s.Name, s.Temporary)
	table.NeverUndoes = s.NeverUndoes
	if model != nil {
		c.copyModel(table, model, s.Including)
	}
	for _, parent := range s.Inherits {
		c.inherit(table, c.Table(parent))
	}
	if s.PartitionOf != nil {
		c.copyParentColumns(table, c.Table(s.PartitionOf.Table))
	}
	for _, definition := range s.Columns {
		column := c.column(definition)
		isText := column.Type.Kind == types.Text || column.Type.Kind == types.Enum
		if isText && column.Collation == "" && column.Charset == "" {
			column.Collation, column.Charset = s.Collation, s.Charset
		}
		table.mergeColumn(column)
	}
	for _, constraint := range s.Constraints {
		c.addConstraint(table, constraint)
	}
	table.addPlainIndexes(s.Indexes)
	if s.As != nil && len(s.Columns) == 0 {
		c.addResultColumns(table, s.As, nil)
	}
	// Whether AS adds to listed columns differs between databases.
	borrows := s.Like != nil && model == nil || s.As != nil && len(s.Columns) > 0 || slices.ContainsFunc(s.Extras, func(extra *tree.Extra) bool {
		return dialect.Listed("LIKE CLONE OF", extra.Name)
	})
	table.Incomplete = table.Incomplete || borrows || len(table.Columns) == 0
	if s.PartitionBy != nil {
		table.Partitioning = newPartitioning(s.PartitionBy)
	}
	if s.PartitionOf != nil && !table.Incomplete {
		c.change(c.Table(s.PartitionOf.Table), func(parent *Table) { c.attach(parent, table, s.PartitionOf) })
		return c.Table(s.Name)
	}
	return table
}

func (c *Catalog) column(definition *tree.ColumnDef) *Column {
	column := &Column{
		Name: c.stored(definition.Name), Type: c.TypeOf(definition.Type), NotNull: definition.NotNull,
		Default: definition.Default, OnUpdate: definition.OnUpdate, Generated: definition.Generated,
		Identity: definition.Identity, Collation: definition.Collation, DefaultsNull: definition.DefaultsNull,
		Hidden: definition.Hidden,
	}
	c.applyOwnType(column, definition)
	if definition.Stamped {
		column.Generated = &tree.Extra{At: definition.At, Name: "the time of a row's version"}
		column.Type = types.Type{Name: "a period's start or end"}
	}
	if strings.HasSuffix(strings.ToUpper(column.Collation), "_UTF8") {
		column.Type.CodePage = false
	}
	if written := definition.Type; written != nil {
		column.Charset = written.Charset
		if isSerial(written, column.Type) {
			column.Identity, column.NotNull = &tree.Identity{Numbering: tree.Numbering{Start: 1, Step: 1}}, true
		}
	}
	return column
}

// addResultColumns names a table's columns after a query's results. Their types stay unknown.
func (c *Catalog) addResultColumns(table *Table, query *tree.Query, names []*tree.Ident) {
	items := FirstItems(query)
	table.Incomplete = len(names) == 0 && len(items) == 0
	for _, name := range names {
		table.addColumn(&Column{Name: c.stored(name)})
	}
	for _, item := range items[min(len(names), len(items)):] {
		if name := ItemName(item); name != nil {
			table.addColumn(&Column{Name: c.stored(name)})
		} else {
			table.Incomplete = true
		}
	}
}

// FirstItems returns the select list that names a query's columns, or nil.
func FirstItems(body tree.Body) []*tree.Item {
	switch body := body.(type) {
	case *tree.Query:
		if body != nil {
			return FirstItems(body.Body)
		}
	case *tree.Compound:
		return FirstItems(body.First)
	case *tree.Select:
		return body.Items
	}
	return nil
}

// ItemName returns an item's alias or, for a plain column, its name. Otherwise it returns nil.
func ItemName(item *tree.Item) *tree.Ident {
	if column, ok := item.Value.(*tree.Column); ok && item.Alias == nil {
		return column.Name.Last()
	}
	return item.Alias
}
