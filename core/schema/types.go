package schema

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/types"
)

// FLOAT(n) is single precision up to this many binary digits.
const singlePrecisionBits = 24

// TypeOf returns what a written type means for a column. Its kind is Unknown when the dialect's table lacks the name.
func TypeOf(written *tree.Type, d *dialect.Dialect) types.Type {
	return (&Catalog{dialect: d}).TypeOf(written)
}

// TypeOf is the function TypeOf, knowing the catalog's enums too.
func (c *Catalog) TypeOf(written *tree.Type) types.Type {
	if written == nil {
		return types.Type{}
	}
	t := c.dialect.TypeNamed(written.Name)
	switch {
	case written.Element != nil:
		element := c.TypeOf(written.Element)
		return types.Type{Kind: types.Array, Name: "ARRAY", Element: &element}
	case written.Written != nil && written.Written.Last().Quoted() && written.Written.Last().Name == "char" && c.dialect.Semantics.Follows(dialect.Postgres):
		return types.Type{Name: `"char"`} // which holds one byte
	case t.Kind == types.Unknown && written.Written != nil:
		name := written.Written.Last()
		if labels, ok := c.enums[c.key(name)]; ok {
			return types.Type{Kind: types.Enum, Name: t.Name, Labels: labels}
		}
		// Only a column carries a domain's constraints.
		if domain := c.domains[c.key(name)]; domain != nil && len(domain.Checks) == 0 {
			return TypeOf(domain.Column.Type, c.dialect)
		}
	case t.Kind == types.Struct:
		for _, field := range written.Fields {
			member := types.Field{Type: c.TypeOf(field.Type)}
			if field.Name != nil {
				member.Name = field.Name.Name
			}
			t.Fields = append(t.Fields, member)
		}
	case len(written.Args) > 0 && !c.dialect.Semantics.Writes.UntypedColumns:
		c.applyArguments(&t, written.Args)
	}
	t.Unsigned, t.Padded = t.Unsigned || written.Unsigned, t.Padded || written.ZeroFilled
	if written.Unit != "" {
		t.CountsBytes = written.Unit == "BYTE" || written.Unit == "OCTETS"
	}
	return t
}

// maxDomains bounds domains that are built on each other.
const maxDomains = 10

// applyOwnType gives a column what a type that the schema made brings with it.
func (c *Catalog) applyOwnType(column *Column, definition *tree.ColumnDef) {
	written := definition.Type
	if written == nil || written.Written == nil {
		return
	}
	if len(written.Written.Parts) == 1 && c.dialect.TypeNamed(written.Name).Kind != types.Unknown {
		return
	}
	column.typeName = c.key(written.Written.Last())
	for range maxDomains {
		if written == nil || written.Written == nil || c.domains[c.key(written.Written.Last())] == nil {
			return
		}
		domain := c.domains[c.key(written.Written.Last())]
		written = domain.Column.Type
		column.Type = c.TypeOf(written)
		column.NotNull = column.NotNull || domain.Column.NotNull && !definition.Nullable
		column.Default = cmp.Or(column.Default, domain.Column.Default)
		column.Collation = cmp.Or(column.Collation, domain.Column.Collation)
		column.DomainChecks = slices.Concat(column.DomainChecks, domain.Checks)
	}
}

// CastType is TypeOf for the type in a cast, where text without a length can have another default.
func (c *Catalog) CastType(written *tree.Type) types.Type {
	t := c.TypeOf(written)
	length := c.dialect.Vocabulary.CastLength
	if length != 0 && (t.Kind == types.Text || t.Kind == types.Binary) && t.Length > 0 && len(written.Args) == 0 {
		t.Length = max(length, 0)
		t.Padded = t.Padded && length > 0
	}
	return t
}

func (c *Catalog) applyArguments(t *types.Type, args []string) {
	first, err := strconv.Atoi(args[0])
	switch t.Kind {
	case types.Enum:
		t.Labels = args
	case types.Text, types.Binary:
		// MAX, and Db2's 1M, leave no limit.
		t.Length = first
	case types.Decimal:
		if err != nil {
			// NUMBER(*) is unconstrained, and NUMBER(*, 2) has all the digits there are.
			first = 38 * (len(args) - 1)
		}
		t.Precision, t.Scale = first, 0
		if len(args) > 1 {
			t.Scale, _ = strconv.Atoi(args[1])
		}
	case types.Float:
		if len(args) == 2 && c.dialect.Semantics.Follows(dialect.MySQL|dialect.MariaDB) {
			t.Precision = first
			t.Scale, _ = strconv.Atoi(args[1])
		}
		if single := c.dialect.TypeNamed("REAL").Bits == 32 || t.Bits == 32; single && len(args) == 1 {
			t.Bits = 64
			if first <= singlePrecisionBits {
				t.Bits = 32
			}
		}
	case types.Time, types.Timestamp, types.TimestampTZ:
		t.Precision = first
	}
}

// isSerial reports whether a type's name also makes the column number its rows.
func isSerial(written *tree.Type, t types.Type) bool {
	return t.Kind == types.Integer && strings.Contains(written.Name, "SERIAL")
}

// TableType returns the definition of a type that is a table, or nil.
func (c *Catalog) TableType(written *tree.Type) *tree.CreateTable {
	if written == nil || written.Written == nil || c.domains[c.key(written.Written.Last())] == nil {
		return nil
	}
	return c.domains[c.key(written.Written.Last())].Table
}
