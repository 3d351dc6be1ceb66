package differential

import (
	"fmt"
	"slices"
	"strings"

	"sqlrehearse/core/builtin"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/plan"
)

const (
	// Their answers are not defined, or hang on the server's C library.
	undefinedFunctions = "ANY_VALUE MODE COLLECT_SET SIN COS TAN COT SEC CSC ASIN ACOS ATAN* EXP LN LOG* POW*"
	// A large number makes them fill the memory.
	growingFunctions = "REPEAT SPACE LPAD RPAD SEQUENCE FORMAT_NUMBER FACTORIAL GENERATE_SERIES"
	// They come with an extension of PostgreSQL, or with Databricks.
	extensionFunctions = "DIGEST HMAC UUID_GENERATE_* IFF"
	maxArguments       = 4
)

var callSymbols = map[builtin.Kind]string{
	builtin.Scalar: "scalar_call", builtin.Aggregate: "aggregate_call", builtin.Window: "window_call", builtin.Table: "table_call",
}

// addCalls adds a rule for each emulated function, with every number of arguments that it takes.
func (g *Grammar) addCalls() {
	family := dialect.Named(g.Dialect).Semantics.Family
	for _, name := range builtin.FunctionNames(family) {
		overloads := builtin.Named(family, name)
		symbol := callSymbols[overloads[0].Kind]
		isLeftOut := dialect.Listed(undefinedFunctions+" "+growingFunctions+" "+extensionFunctions, name)
		if symbol == "" || isLeftOut || strings.Contains(name, " ") || overloads[0].Volatility != plan.Immutable {
			continue
		}
		for count := 1; count <= maxArguments; count++ {
			if overloads.Take(count) {
				g.addRule(fmt.Sprintf("%s: %s(%s<misfit>)", symbol, name, strings.Repeat("<misfit>, ", count-1)))
			}
		}
	}
}

// NextMisfit returns a case with values of unexpected types.
func (g *Generator) NextMisfit() Case {
	next := g.Next()
	misfit := g.derive(g.Random, "misfit", 0)
	hasTies := misfit.String() == "name" // some names collate alike, and a usual case may show which stands first
	switch way := g.Random.IntN(5); {
	case way == 0 && g.Dialect != "databricks":
		isMisfit := func(d *derivation) bool { return d.symbol == "misfit" }
		made := g.derive(g.Random, "misused_column", 1)
		if made.children[1].symbol == "misuse" {
			made = g.replacingOne(made, isMisfit, g.plainest("own"))
		}
		return next.withDerivation(made)
	case way <= 2 || hasTies:
		return next.withDerivation(g.derive(g.Random, "misused", 1))
	}
	isExpression := func(d *derivation) bool { return g.nests[d.symbol] }
	for !slices.ContainsFunc(next.derivation.descendants(), isExpression) {
		next = g.Next()
	}
	return next.withDerivation(g.replacingOne(next.derivation, isExpression, misfit))
}

// replacingOne puts another part in the place of one of those that are wanted.
func (g *Generator) replacingOne(root *derivation, isWanted func(*derivation) bool, other *derivation) *derivation {
	places := slices.DeleteFunc(root.descendants(), func(d *derivation) bool { return !isWanted(d) })
	return root.replacing(places[g.Random.IntN(len(places))], other)
}

func (d *derivation) replacing(part, other *derivation) *derivation {
	if d == part {
		return other
	}
	changed := &derivation{symbol: d.symbol, production: d.production}
	for _, child := range d.children {
		changed.children = append(changed.children, child.replacing(part, other))
	}
	return changed
}
