package differential

import (
	"fmt"
	"iter"
	"slices"

	"sqlrehearse/core/tap"
)

// Connection is the one connection to a real server. A lost connection is a panic.
type Connection interface {
	// Exec sends a statement, and returns the server's answer.
	Exec(sql string) Answer
	// Fill replaces the rows of the tables, and reports whether the server took them.
	Fill(inserts []string) bool
	// Isolate runs work, and takes back what it did to the tables.
	Isolate(work func())
	// OtherPlans has the server plan in another way during each turn of a loop.
	OtherPlans() iter.Seq[string]
}

// server runs cases on a connection, each from the rows that it names.
type server struct {
	Connection
	schema   string // that it holds
	removals []string
}

func newServer(connection Connection, g *Grammar) *server {
	for _, sql := range g.Definitions() {
		mustDo(connection, sql)
	}
	return &server{Connection: connection, removals: g.statements("removal")}
}

func mustDo(connection Connection, statements ...string) {
	for _, sql := range statements {
		if answer := connection.Exec(sql); answer.Status != tap.Done {
			panic(fmt.Sprintf("%s: %s", sql, answer.Message))
		}
	}
}

// eachSetting yields while each of the settings is in force.
func eachSetting(connection Connection, reset string, settings ...string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, setting := range settings {
			if connection.Exec(setting).Status != tap.Done { // it is another server's
				continue
			}
			goesOn := yield(setting)
			mustDo(connection, reset)
			if !goesOn {
				return
			}
		}
	}
}

func doesAll(connection Connection, statements []string) bool {
	return !slices.ContainsFunc(statements, func(sql string) bool { return connection.Exec(sql).Status != tap.Done })
}

// hold gives the tables a case's rows, and reports whether the server took them.
func (s *server) hold(c Case) bool {
	if s.schema != c.Schema {
		s.schema = ""
		if !s.Fill(c.data.Inserts()) {
			return false
		}
		s.schema = c.Schema
	}
	return true
}

// run returns an answer for each of the case's statements and of its verifying queries, or nil if its rows are refused.
func (s *server) run(c Case) []Answer {
	if !s.hold(c) {
		return nil
	}
	var answers []Answer
	sendAll := func() {
		for _, sql := range c.all() {
			answers = append(answers, s.Exec(sql))
		}
	}
	switch {
	case c.defines(): // which commits on MySQL
		sendAll()
		mustDo(s, s.removals...)
	case c.writes():
		s.Isolate(sendAll)
	default:
		sendAll()
	}
	if c.takesNumbers() {
		mustDo(s, "SELECT setval('ticket', 1, false)")
	}
	return answers
}
