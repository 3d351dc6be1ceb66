// Package differential sets the emulation's answers beside those of real servers, on statements that it generates.
// docs/fidelity.md describes the method, and grammar/common.grammar the notation.
package differential

import (
	"embed"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

//go:embed grammar/*.grammar
var grammarFiles embed.FS

// Each name also stands for the files NAME-TOPIC.grammar.
var filesByDialect = map[string][]string{
	"postgresql": {"common", "writes", "programs", "postgresql"},
	"mysql":      {"common", "writes", "programs", "mysqlfamily", "mysql"},
	"mariadb":    {"common", "writes", "programs", "mysqlfamily", "mariadb"},
	"databricks": {"common", "spark"},
}

// Grammar holds the ways to write a dialect's tables, rows and statements.
type Grammar struct {
	Dialect string

	productions map[string][]*production
	columns     []column
	nests       map[string]bool // the symbols that can hold themselves, which are those of expressions
}

// production is one way to write a symbol: texts[0], symbols[0], texts[1] and so on.
type production struct {
	written string
	texts   []string
	symbols []string
}

// isAlias reports whether the production is another symbol and nothing more.
func (p *production) isAlias() bool {
	return len(p.symbols) == 1 && p.texts[0] == "" && p.texts[1] == ""
}

var (
	ruleLine  = regexp.MustCompile(`^([a-z_.]+)(:| =) (.*)$`)
	continued = regexp.MustCompile(`\n +`)
	symbol    = regexp.MustCompile(`<([a-z_.]+)>`)
	repeated  = regexp.MustCompile(`^(\d+)× `)
)

// NewGrammar reads the grammar of one of the dialects that have a server.
func NewGrammar(dialect string) *Grammar {
	g := &Grammar{Dialect: dialect, productions: map[string][]*production{}, nests: map[string]bool{}}
	var files []string
	for _, pattern := range []string{"grammar/%s.grammar", "grammar/%s-*.grammar"} {
		for _, name := range filesByDialect[dialect] {
			files = append(files, must(fs.Glob(grammarFiles, fmt.Sprintf(pattern, name)))...)
		}
	}
	for _, file := range files {
		content := must(grammarFiles.ReadFile(file))
		for line := range strings.SplitSeq(continued.ReplaceAllString(string(content), " "), "\n") {
			if line != "" && !strings.HasPrefix(line, "#") {
				g.addRule(line)
			}
		}
	}
	g.addCalls()
	for name := range g.productions {
		g.nests[name] = g.reaches(name, name, map[string]bool{})
	}
	return g
}

func (g *Grammar) addRule(line string) {
	parts := ruleLine.FindStringSubmatch(line)
	if parts == nil {
		panic("not a rule: " + line)
	}
	name, isKey := parts[1], parts[2] == " ="
	table, columnName, isColumn := strings.Cut(name, ".")
	if isColumn && g.productions[name] == nil {
		g.columns = append(g.columns, column{table: table, name: columnName, isKey: isKey})
	}
	for written := range strings.SplitSeq(parts[3], " | ") {
		weight := 1
		if prefix := repeated.FindStringSubmatch(written); prefix != nil {
			must(fmt.Sscan(prefix[1], &weight))
			written = written[len(prefix[0]):]
		}
		p := &production{written: written, texts: symbol.Split(strings.TrimPrefix(written, "ε"), -1)}
		for _, match := range symbol.FindAllStringSubmatch(written, -1) {
			p.symbols = append(p.symbols, match[1])
		}
		g.productions[name] = append(g.productions[name], slices.Repeat([]*production{p}, weight)...)
	}
}

func (g *Grammar) reaches(from, to string, seen map[string]bool) bool {
	if g.productions[from] == nil {
		panic(g.Dialect + " has no rule for <" + from + ">")
	}
	for _, p := range g.productions[from] {
		for _, next := range p.symbols {
			wasSeen := seen[next]
			seen[next] = true
			if next == to || !wasSeen && g.reaches(next, to, seen) {
				return true
			}
		}
	}
	return false
}

// derivation is a symbol as it was written out. It is never changed.
type derivation struct {
	symbol     string
	production *production
	children   []*derivation
}

// derive writes a symbol out at random. Depth is how many expressions may still nest.
func (g *Grammar) derive(random *rand.Rand, name string, depth int) *derivation {
	choices := g.productions[name]
	p := choices[random.IntN(len(choices))]
	for g.nests[name] && depth <= 0 && g.deepens(p) {
		p = choices[random.IntN(len(choices))]
	}
	if g.nests[name] && !p.isAlias() {
		depth--
	}
	d := &derivation{symbol: name, production: p}
	for _, child := range p.symbols {
		d.children = append(d.children, g.derive(random, child, depth))
	}
	return d
}

func (g *Grammar) deepens(p *production) bool {
	return !p.isAlias() && slices.ContainsFunc(p.symbols, func(name string) bool { return g.nests[name] })
}

func (d *derivation) String() string {
	var text strings.Builder
	d.write(&text)
	return text.String()
}

func (d *derivation) write(text *strings.Builder) {
	for i, child := range d.children {
		text.WriteString(d.production.texts[i])
		child.write(text)
	}
	text.WriteString(d.production.texts[len(d.children)])
}

// must is for errors that only a defect of the harness can cause.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
