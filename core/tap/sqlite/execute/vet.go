package execute

import (
	"slices"

	"sqlrehearse/core/bind"
	"sqlrehearse/core/builtin"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// additions are the parts that a step's statement gives a table. Only they are vetted, since a database has taken the rest.
type additions struct {
	columns              []*tree.ColumnDef
	constraints, indexes []*tree.Constraint
	isNew                bool // the table is
}

func additionsOf(node tree.Statement) additions {
	if index, isIndex := node.(*tree.CreateIndex); isIndex {
		return additions{indexes: []*tree.Constraint{asConstraint(index)}}
	}
	change := node.(*tree.AlterTable)
	added := additions{columns: slices.Clone(change.Add), constraints: change.Constraints, indexes: change.Indexes}
	for _, changed := range change.Changes {
		if changed.Redefine != nil {
			added.columns = append(added.columns, changed.Redefine)
		} else {
			added.columns = append(added.columns, &tree.ColumnDef{Name: changed.Column, Type: changed.Type, Default: changed.Default})
		}
	}
	return added
}

func asConstraint(index *tree.CreateIndex) *tree.Constraint {
	key := &tree.Constraint{At: index.At, Kind: tree.PlainIndex}
	if index.Unique {
		key.Kind = tree.Unique
	}
	for _, part := range index.Keys {
		if column, isColumn := part.Value.(*tree.Column); isColumn {
			key.Columns = append(key.Columns, column.Name.Last())
		} else {
			key.Expressions = append(key.Expressions, part.Value)
		}
	}
	return key
}

// keys lists the constraints and indexes that rows are found by.
func (a additions) keys() []*tree.Constraint {
	isCheck := func(c *tree.Constraint) bool { return c.Kind == tree.Check }
	return slices.DeleteFunc(slices.Concat(a.constraints, a.indexes), isCheck)
}

// vetTable raises what a database has against a table as a statement leaves it.
func (b *batch) vetTable(table *schema.Table, added additions) {
	schema.VetPrimaryKeys(table)
	if table.Incomplete || table.Inferred || table.View != nil {
		return
	}
	if added.isNew {
		refuseRepeatedColumns(table, added.columns)
	}
	for _, key := range added.keys() {
		for _, name := range key.Columns {
			schema.RequireColumn(table, name)
		}
	}
	if !b.Follows(dialect.Postgres | mysql) {
		return
	}
	if b.Follows(mysql) {
		b.vetMySQLTable(table, added)
	}
	if added.isNew {
		refuseRepeatedKeyNames(added)
		vetPartitionKeys(table)
	}
	for _, definition := range added.columns {
		b.vetColumn(table, definition)
	}
	for _, constraint := range slices.Concat(added.constraints, added.indexes) {
		switch constraint.Kind {
		case tree.Check:
			b.vetExpression(table, constraint.Check, value.BooleanType, b.Follows(mysql))
		case tree.ForeignKey:
			b.vetForeignKey(table, constraint)
		default:
			b.requireSortable(table, constraint)
		}
	}
}

func refuseRepeatedColumns(table *schema.Table, definitions []*tree.ColumnDef) {
	seen := map[*schema.Column]bool{}
	for _, definition := range definitions {
		column := table.Column(definition.Name)
		if seen[column] {
			panic(fault.Reject("the table has two columns of one name, %s", column.Name).At(definition.Name.Span))
		}
		seen[column] = true
	}
}

func refuseRepeatedKeyNames(added additions) {
	seen := map[string]bool{}
	for _, key := range added.keys() {
		if key.Name == nil || key.Kind == tree.ForeignKey || key.Kind == tree.PrimaryKey {
			continue
		}
		if seen[key.Name.Name] {
			panic(fault.Reject("a key named %s already exists", key.Name.Name).At(key.Name.Span))
		}
		seen[key.Name.Name] = true
	}
}

// vetPartitionKeys requires that a row's partition can be told from each of its keys.
func vetPartitionKeys(table *schema.Table) {
	if table.Partitioning == nil {
		return
	}
	for _, part := range table.Partitioning.Keys {
		for column := range tree.All[*tree.Column](part) {
			schema.RequireColumn(table, column.Name.Last())
			name := table.Column(column.Name.Last()).Name
			if slices.ContainsFunc(table.Keys, func(key *schema.Key) bool { return !slices.Contains(key.Columns, name) }) {
				panic(fault.Reject("each key of a partitioned table must include the partitioning column %s", name).At(column.Span))
			}
		}
	}
}

func (b *batch) vetColumn(table *schema.Table, definition *tree.ColumnDef) {
	column := table.Column(definition.Name)
	switch {
	case column == nil:
		return
	case definition.Type != nil && (column.Type.Kind == types.Unknown || column.Type.Element != nil && column.Type.Element.Kind == types.Unknown):
		panic(fault.Unsure("Whether the database has this type is not known here.").At(definition.Type.Span))
	case definition.Collation != "" && (column.Type.Kind != types.Text && column.Type.Kind != types.Enum || !b.knowsCollation(definition.Collation)):
		panic(fault.Unsure("Whether the column can have the collation %s is not known here.", definition.Collation).At(definition.Span))
	}
	for name := range tree.All[*tree.Column](definition.Default) {
		if b.Follows(dialect.Postgres) {
			panic(fault.Reject("cannot use column reference in DEFAULT expression").At(name.Span))
		}
		if read := table.Column(name.Name.Last()); read == nil || read.Default != nil && !isLiteral(read.Default) || read.Generated != nil {
			panic(fault.NotEmulated("a default that reads a computed column").At(name.Span))
		}
	}
	if definition.Default != nil && !isLiteral(definition.Default) {
		b.vetExpression(table, definition.Default, &column.Type, false)
	}
	if definition.Generated != nil {
		b.vetExpression(table, definition.Generated, &column.Type, true)
	}
}

func (b *batch) knowsCollation(name string) bool {
	_, isKnown := value.CollationNamed(name, b.Text.Collation)
	return isKnown
}

func isLiteral(x tree.Expr) bool {
	_, is := x.(*tree.Literal)
	return is
}

// vetExpression binds one of a table's own expressions. Some must give the same value for the same row.
func (b *batch) vetExpression(table *schema.Table, x tree.Expr, t *types.Type, mustBeImmutable bool) {
	bound := bind.Defined(b.environment(), bind.Definition{Table: plan.TableOf(table, b.Dialect), Expr: x, Type: t})
	if bound.Problem != nil {
		panic(bound.Problem)
	}
	isChanging := false
	bound.Body.(*plan.Compute).Value.Walk(func(e *plan.Expr) bool {
		isChanging = isChanging || builtin.MayChange(e, b.Family)
		return true
	})
	switch {
	case plan.Has[plan.Subquery](bound.Body.(*plan.Compute).Value):
		panic(fault.Reject("a table's definition cannot use a subquery").At(x.Bounds()))
	case mustBeImmutable && isChanging:
		panic(fault.Unsure("This expression may change with the clock or a setting, and the database may refuse it here.").At(x.Bounds()))
	}
	l := b.lowerer()
	for _, constant := range bound.Upfront {
		if b.Follows(dialect.Postgres) {
			l.Evaluate(constant)
		}
	}
}

// requireSortable refuses an index on PostgreSQL's json, which has no order.
func (b *batch) requireSortable(table *schema.Table, key *tree.Constraint) {
	for _, name := range key.Columns {
		if t := table.Column(name).Type; t.Kind == types.JSON && t.KeepsText && b.Follows(dialect.Postgres) {
			panic(fault.Reject("data type json has no default operator class for an index").At(name.Span))
		}
	}
}

// vetForeignKey lets through a key that refers to a key of the same types. The databases differ on most others.
func (b *batch) vetForeignKey(table *schema.Table, key *tree.Constraint) {
	if key.NotEnforced || b.skipsForeignKeys {
		return
	}
	parent := b.Store.Catalog.Require(key.References)
	if parent.Incomplete || parent.Inferred {
		return
	}
	var wanted []string
	for _, name := range key.RefColumns {
		schema.RequireColumn(parent, name)
		wanted = append(wanted, parent.Column(name).Name)
	}
	if primary := parent.PrimaryKey(); wanted == nil && primary != nil && !b.Follows(dialect.MySQL) {
		wanted = primary.Columns
	}
	isWanted := func(own *schema.Key) bool {
		return !own.Irregular && own.Where == nil && slices.Equal(own.Columns, wanted)
	}
	if len(wanted) != len(key.Columns) || !slices.ContainsFunc(parent.Keys, isWanted) {
		panic(fault.Unsure("The foreign key does not refer to a key of %s, and the database may refuse it.", parent.Name).At(key.Span))
	}
	for i, name := range key.Columns {
		own, other := table.Column(name), parent.ColumnNamed(wanted[i])
		if !b.canRefer(own, other) || own.NotNull && b.Follows(mysql) && (key.OnDelete == "SET NULL" || key.OnUpdate == "SET NULL") {
			const doubt = "The column %s does not suit the one that it refers to, and the database may refuse the foreign key."
			panic(fault.Unsure(doubt, own.Name).At(key.Span))
		}
	}
}

func (b *batch) canRefer(own, other *schema.Column) bool {
	x, y := own.Type, other.Type
	if x.Kind != y.Kind || !b.Follows(mysql) {
		return x.Kind == y.Kind
	}
	isAlike := x.Bits == y.Bits && x.Unsigned == y.Unsigned && x.Precision == y.Precision && x.Scale == y.Scale
	return isAlike && slices.Equal(x.Labels, y.Labels) && own.Collation == other.Collation && own.Charset == other.Charset && own.Generated == nil
}

// vetView raises what a database has against a new view.
func (b *batch) vetView(node *tree.CreateView) {
	existing := b.Store.Catalog.Existing(node.Name)
	mayExist := node.OrReplace || b.saysIfNotExists(node)
	switch {
	case existing != nil && !mayExist:
		fault.RefuseAt(node.Name.Span, dialect.TableExists, fault.About{Table: existing.Name})
	case existing != nil && existing.View == nil:
		panic(fault.NotEmulated("a view in the place of a table"))
	}
	bound := bind.Statement(b.environment(), node.Query)
	if bound.Problem != nil {
		panic(bound.Problem)
	}
	names := slices.Clone(bound.Body.(*plan.Query).Names)
	if len(node.Columns) > len(names) || len(node.Columns) > 0 && len(node.Columns) < len(names) && !b.Follows(dialect.Postgres) {
		panic(fault.Reject("the view names %d columns, and its query has %d", len(node.Columns), len(names)).At(node.Name.Span))
	}
	for i, name := range node.Columns {
		names[i] = name.Name
	}
	if slices.Sort(names); len(slices.Compact(names)) < len(bound.Body.(*plan.Query).Names) {
		panic(fault.Unsure("The view has two columns of one name, and the database may refuse it.").At(node.Name.Span))
	}
	if len(node.Extras) > 0 && b.Follows(dialect.Postgres|mysql) {
		panic(fault.NotEmulated("this option of a view").At(node.Extras[0].Span))
	}
}
