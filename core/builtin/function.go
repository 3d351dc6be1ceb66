// Package builtin holds the databases' own functions and operators, one entry for each form.
package builtin

import (
	"slices"
	"sync"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// Function is one form of a function or an operator. Entries that share a name are its overloads.
type Function struct {
	Names Names
	Kind  Kind
	// Signature reads as in a manual: "(string text, start integer [, length integer]) text".
	// The arguments are converted to its types. See signature.go for those.
	Signature string
	// Complete holds the databases that have no overload but ours for the types that we know. There, a call that fits
	// none is the user's error. Elsewhere it is unchecked. With postgresForms, all PostgreSQL's are complete but those of ordered sets.
	Complete dialect.Family
	// Volatility is that of a call whose arguments do not change.
	Volatility plan.Volatility
	// Stable holds the databases on which a setting may change the result, so that a planner leaves the call until a row needs it.
	Stable dialect.Family
	// TakesNull is set when the implementation is to see NULL. Otherwise a NULL argument makes the result NULL,
	// and an aggregate passes over the rows where its first argument is NULL.
	TakesNull bool
	// Lazy is set when some arguments may never be computed.
	Lazy bool
	// ReadsKeywords is set when Bind makes sense of the names and keywords before the arguments.
	ReadsKeywords bool
	// AsStandard names the standard's aggregate or window function that this is, which then needs no implementation.
	AsStandard string

	// Bind does what the signature cannot say: it works out the result's type, refuses a form, or builds the call
	// from other operations. It may be nil.
	Bind func(c *Call) *plan.Expr
	// Eval computes a value, or the rows of a table function.
	Eval Eval
	// Fold computes an aggregate from at least one row.
	Fold Fold

	parse  sync.Once
	parsed signature
}

// Names maps each name, in upper case, to the databases that know the function by it.
type Names map[string]dialect.Family

// Kind is where a function can stand.
type Kind uint8

// The kinds of function.
const (
	Scalar Kind = iota
	Aggregate
	Window
	Table
	Operator
)

// Eval computes a call from its arguments' values.
type Eval func(c *Context, v []value.Value) value.Value

// Fold computes an aggregate from its arguments' values in each row.
type Fold func(c *Context, rows [][]value.Value) value.Value

// The databases, as Names and Complete list them.
const (
	postgres  = dialect.Postgres
	redshift  = dialect.Redshift
	mariadb   = dialect.MariaDB
	mysql     = dialect.MySQL | dialect.MariaDB
	tsql      = dialect.Transact
	oracle    = dialect.Oracle
	snowflake = dialect.Snowflake
	bigquery  = dialect.BigQuery
	spark     = dialect.Spark
	db2       = dialect.Db2
	all       = postgres | redshift | mysql | tsql | oracle | snowflake | bigquery | spark | db2
)

// Standard implements [plan.Function].
func (f *Function) Standard() string { return f.AsStandard }

type registryKey struct {
	name       string
	isOperator bool
}

var registry = map[registryKey][]*Function{}

// define adds an entry. Of overloads that fit a call equally well, the one that is defined first is taken.
func define(f *Function) *Function {
	for name := range f.Names {
		key := registryKey{name: name, isOperator: f.Kind == Operator}
		registry[key] = append(registry[key], f)
	}
	return f
}

// declared is the Bind of an entry that exists and is not emulated.
func declared(c *Call) *plan.Expr { panic(c.notEmulated()) }

// Overloads is the entries that go by one name on a database.
type Overloads []*Function

func lookUp(family dialect.Family, key registryKey) Overloads {
	var found Overloads
	for _, f := range registry[key] {
		if f.Names[key.name]&family != 0 {
			found = append(found, f)
		}
	}
	return found
}

// Named returns the overloads of a function, whose name is in upper case.
func Named(family dialect.Family, name string) Overloads {
	return lookUp(family, registryKey{name: name})
}

// Are reports whether the function is of a kind.
func (o Overloads) Are(kind Kind) bool { return len(o) > 0 && o[0].Kind == kind }

// Lazy reports whether some arguments may never be computed.
func (o Overloads) Lazy() bool { return len(o) > 0 && o[0].Lazy }

// Take reports whether a call may have some count of arguments.
func (o Overloads) Take(count int) bool {
	return slices.ContainsFunc(o, func(f *Function) bool { return f.signature().takes(count) })
}

// TakeUnit reports whether an argument names a unit of time, in a call with some count of them.
func (o Overloads) TakeUnit(position, count int) bool {
	return slices.ContainsFunc(o, func(f *Function) bool {
		s := f.signature()
		return s.takes(count) && s.parameter(position).typeName == "unit"
	})
}

// FunctionNames lists the functions of a database in order.
func FunctionNames(family dialect.Family) []string {
	var names []string
	for key := range registry {
		if !key.isOperator && lookUp(family, key) != nil {
			names = append(names, key.name)
		}
	}
	slices.Sort(names)
	return names
}

// MayChange reports whether an operation may give another value for the same arguments.
func MayChange(e *plan.Expr, family dialect.Family) bool {
	call, _ := e.Op.(plan.Call)
	if f, isCall := call.Function.(*Function); isCall {
		isStable := slices.ContainsFunc(lookUp(family, registryKey{name: call.Name}), func(f *Function) bool { return f.Stable&family != 0 })
		return f.Volatility != plan.Immutable || isStable
	}
	_, isConverted := e.Op.(plan.Convert)
	if !isConverted || family != postgres {
		return false
	}
	from, to := e.Args[0].Type.Kind, e.Type.Kind
	return from != to && !e.Args[0].Untyped && (from.IsTemporal() && to == types.Text || from == types.Text && to.IsTemporal() ||
		from == types.TimestampTZ || to == types.TimestampTZ)
}
