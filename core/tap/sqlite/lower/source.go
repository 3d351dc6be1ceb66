package lower

import (
	"slices"
	"strings"

	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/tap/sqlite/store"
	"sqlrehearse/core/value"
)

// source has a case for each kind of source. It returns SQLite's entry of FROM, and gives the source's columns their slots.
func (l *Lowerer) source(source plan.Source) string {
	switch source := source.(type) {
	case *plan.Scan:
		return l.scan(source)
	case plan.OneRow:
		return l.named("(SELECT 1)", nil)
	case *plan.Derived:
		if source.Lateral {
			return l.unpack(l.fold(source.Query, packRows), source.Columns, nil)
		}
		return l.named("("+l.query(source.Query)+")", source.Columns)
	case *plan.CommonScan:
		return l.scanCommon(source)
	case *plan.Unpack:
		return l.unpack(l.sql(source.Rows), source.Columns, source.Position)
	case *plan.SetOperation:
		return l.named("("+chained(l.arms(source.Arms), source.Operators, len(source.Columns))+")", source.Columns)
	case *plan.Hierarchy:
		return l.hierarchy(source)
	case *plan.Join:
		return l.join(source)
	}
	panic(fault.NotEmulated("the source %T", source))
}

// named gives an alias to a table or a subquery whose columns are c0, c1 and so on.
func (l *Lowerer) named(sql string, columns []*plan.Column) string {
	return sql + " " + l.place(columns)
}

func (l *Lowerer) place(columns []*plan.Column) (alias string) {
	alias = l.alias()
	for i, column := range columns {
		l.slots[column] = slot{sql: alias + "." + columnName(i)}
	}
	return alias
}

func (l *Lowerer) scan(scan *plan.Scan) string {
	table := l.store.Of(scan.Table.Table)
	table.RequireRows()
	if l.Before.HasChanged(table) {
		return l.scanBefore(scan, table)
	}
	alias := l.place(scan.Columns)
	l.slots[scan.RowID] = slot{sql: alias + ".id"}
	sql := table.SQL
	if !scan.Only || table.Partitioning != nil {
		sql = table.WithHeirs()
	}
	l.plainScans[scan] = sql == table.SQL
	return sql + " " + alias
}

func (l *Lowerer) scanBefore(scan *plan.Scan, table *store.Table) string {
	delete(l.plainScans, scan)
	if len(table.FilledHeirs()) > 0 {
		panic(fault.NotEmulated("a write inside WITH to a table whose heirs hold rows"))
	}
	var rows [][]value.Value
	for _, row := range l.Before.Rows(table) {
		rows = append(rows, append(row.Values, value.Int(row.ID)))
	}
	return l.unpack(l.constantRows(rows), append(slices.Clip(scan.Columns), scan.RowID), nil)
}

func (l *Lowerer) constantRows(rows [][]value.Value) string {
	return l.sql(plan.Of(packRows(rows), value.AnyType))
}

func packRows(rows [][]value.Value) value.Value {
	packed := make([]value.Value, len(rows))
	for i, row := range rows {
		packed[i] = value.List(row)
	}
	return value.List(packed)
}

// unpack returns a source with a row for each item of a list of lists. Position may be nil.
func (l *Lowerer) unpack(rows string, columns []*plan.Column, position *plan.Column) string {
	alias := l.alias()
	for i, column := range columns {
		l.slots[column] = slot{sql: alias + ".item", isPacked: true, position: i}
	}
	if position != nil {
		l.slots[position] = slot{sql: alias + ".rowid"}
	}
	return "items(" + rows + ") " + alias
}

var joinWords = map[plan.JoinKind]string{
	plan.Inner: " JOIN ", plan.Left: " LEFT JOIN ", plan.Right: " RIGHT JOIN ", plan.Full: " FULL JOIN ",
}

func (l *Lowerer) join(join *plan.Join) string {
	sql := l.source(join.First)
	for i, step := range join.Steps {
		right := l.source(step.Right)
		if needsParentheses(step) {
			right = "(" + right + ")"
		}
		sql += joinWords[step.Kind] + right
		if _, isJoin := step.Right.(*plan.Join); !isJoin || needsParentheses(step) {
			scans := presentScans(step.Right)
			if step.Kind == plan.Inner && i == 0 {
				scans = append(presentScans(join.First), scans...)
			}
			sql += " ON " + l.narrowedFilter(step.On, scans)
		}
	}
	return sql
}

// needsParentheses reports whether a join on the right cannot be run on from left to right. That is better where it can be,
// since what stands in parentheses cannot read the tables before them.
func needsParentheses(step plan.JoinStep) bool {
	inner, isJoin := step.Right.(*plan.Join)
	return isJoin && (step.Kind != plan.Inner || step.On != nil || keepsRightRows(inner))
}

func keepsRightRows(join *plan.Join) bool {
	if first, isJoin := join.First.(*plan.Join); isJoin && keepsRightRows(first) {
		return true
	}
	return slices.ContainsFunc(join.Steps, func(step plan.JoinStep) bool {
		return step.Kind == plan.Right || step.Kind == plan.Full
	})
}

// commonTable is what stands for a table of a WITH clause, wherever it is read.
type commonTable struct {
	sql      string
	isPacked bool // sql is the list of its rows
}

func (l *Lowerer) scanCommon(scan *plan.CommonScan) string {
	common, isLowered := l.commons[scan.Table]
	if !isLowered {
		common = l.common(scan.Table)
		l.commons[scan.Table] = common
	}
	if common.isPacked {
		return l.unpack(common.sql, scan.Columns, nil)
	}
	return l.named(l.spend(common.sql), scan.Columns)
}

// Give sets the rows that a write inside WITH has returned.
func (l *Lowerer) Give(table *plan.CommonTable, rows [][]value.Value) {
	l.commons[table] = commonTable{sql: l.constantRows(rows), isPacked: true}
}

func (l *Lowerer) common(table *plan.CommonTable) commonTable {
	if table.Write != nil {
		panic(fault.NotEmulated("a write inside WITH in this place"))
	}
	var sql string
	if table.Step == nil {
		sql = l.query(table.Query)
	} else {
		name := l.alias()
		l.commons[table] = commonTable{sql: name}
		arms := l.arms([]*plan.Query{table.Query, table.Step})
		union := chained(arms, []plan.SetOperator{{Name: "UNION", All: table.All}}, len(table.Query.Items))
		sql = "WITH RECURSIVE " + name + " AS (" + union + ") SELECT * FROM " + name
		l.limitRounds(table, sql)
	}
	if table.Once {
		return commonTable{sql: l.constantRows(l.run(sql)), isPacked: true}
	}
	return commonTable{sql: "(" + sql + ")"}
}

func (l *Lowerer) arms(queries []*plan.Query) []string {
	terms := make([]string, len(queries))
	for i, q := range queries {
		terms[i] = l.block(q, true)
		if hasLimit(q) {
			terms[i] = "SELECT * FROM (" + terms[i] + ")"
		}
	}
	return terms
}

// longestCompound keeps a UNION within SQLite's stack, of which each term takes some. Longer ones are nested.
const longestCompound = 32

// nested is a query as a term of a UNION. Without the limit, SQLite would make one long UNION of them again.
func nested(sql string) string { return "SELECT * FROM (" + sql + " LIMIT -1)" }

func operatorWords(operator plan.SetOperator) string {
	if operator.All {
		return " " + operator.Name + " ALL "
	}
	return " " + operator.Name + " "
}

func chained(terms []string, operators []plan.SetOperator, width int) string {
	first := operators[0]
	isUniform := first.Name == "UNION" && !slices.ContainsFunc(operators, func(o plan.SetOperator) bool { return o != first })
	if isUniform && len(terms) > longestCompound {
		var groups []string
		for group := range slices.Chunk(terms, longestCompound) {
			groups = append(groups, nested(strings.Join(group, operatorWords(first))))
		}
		return chained(groups, operators, width)
	}
	sql := terms[0]
	for i, term := range terms[1:] {
		if i > 0 && i%longestCompound == 0 {
			sql = nested(sql)
		}
		if operator := operators[i]; operator.All && operator.Name != "UNION" {
			sql = counting(sql, operator.Name, term, width)
		} else {
			sql += operatorWords(operator) + term
		}
	}
	return sql
}

// counting spells INTERSECT ALL and EXCEPT ALL, which SQLite lacks, by numbering the rows that are equal.
func counting(left, operator, right string, width int) string {
	names := make([]string, width)
	for i := range names {
		names[i] = columnName(i)
	}
	columns := strings.Join(names, ", ")
	numbered := func(sql string) string {
		return "SELECT *, row_number() OVER (PARTITION BY " + columns + ") FROM (" + sql + ")"
	}
	return "SELECT " + columns + " FROM (" + numbered(left) + " " + operator + " " + numbered(right) + ")"
}
