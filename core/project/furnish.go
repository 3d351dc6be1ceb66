package project

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"sqlrehearse/core/data"
	"sqlrehearse/core/platform"
	"sqlrehearse/core/platform/known"
	"sqlrehearse/core/scenario"
)

// furnishCases gives each case its fields, and drops those that were only found and have no database step.
func (r *reader) furnishCases() {
	r.Cases = slices.DeleteFunc(r.Cases, func(c *Case) bool {
		isIdle := r.furnish(c)
		if isIdle {
			r.Idle++
		}
		return isIdle
	})
}

// furnish reports whether the case is to be dropped. A whole scenario takes nothing from the files beside it.
func (r *reader) furnish(c *Case) (isIdle bool) {
	c.offer(r.given.fields()...)
	if c.scenario != nil && r.given.Flow != "" {
		c.offer(field{name: "options", entry: "flow", value: data.NewString(r.given.Flow)})
	}
	if c.err != nil || c.scenario != nil {
		return false
	}
	companions := r.companions.of(c)
	var shared []field // for whichever config has that step or database
	for _, near := range companions {
		fields, err := near.fields()
		if err != nil {
			c.err = err
		}
		for _, f := range fields {
			isForAll := near.owner == ""
			switch {
			case isForAll && f.name == "expect" && path.Dir(near.Path) != c.folder():
			case isForAll && (f.name == "inputs" || f.name == "databases"):
				shared = append(shared, f)
			default:
				c.offer(f)
			}
		}
	}
	shared = append(r.fieldsOfDocuments(c, companions), shared...)
	mayBeIdle := c.documents == nil && (c.File.Role != Named || c.isShared)
	if mayBeIdle || len(shared) > 0 {
		steps, err := c.steps()
		isIdle = mayBeIdle && errors.Is(err, known.ErrNoDatabaseStep)
		c.offer(slices.DeleteFunc(shared, func(f field) bool { return !isUsedBy(steps, f) })...)
		c.settleSchemas(steps)
	}
	for _, f := range c.fields {
		isCompanion := f.file != nil && f.file.Path != ""
		if isCompanion && !slices.Contains(c.Beside, f.file) {
			c.Beside = append(c.Beside, f.file)
		}
	}
	c.refuseTwins(companions)
	return isIdle
}

// fieldsOfDocuments takes the records beside a flow's step for its inputs, and the schema beside a connection for its own.
func (r *reader) fieldsOfDocuments(c *Case, ofCase []companion) []field {
	var fields []field
	for _, d := range c.documents {
		if d.file == c.File {
			continue
		}
		for _, near := range r.companions.in(path.Dir(d.file.Path), stem(d.file.Path), "") {
			switch {
			case slices.Contains(ofCase, near), near.entry != "":
			case near.kind == "records" && d.isStep():
				fields = append(fields, field{name: "inputs", entry: d.id, file: near.File})
			case near.kind == "schema" && d.isConnection():
				fields = append(fields, field{name: "databases", entry: d.name(), file: near.File})
			}
		}
	}
	return fields
}

// steps loads the config, without the records and schemas, which may be large.
func (c *Case) steps() ([]*platform.Step, error) {
	fields := slices.DeleteFunc(slices.Clone(c.fields), func(f field) bool { return f.value == nil })
	// A platform looks for its accounts' names only if some database is listed.
	fields = append(fields, field{name: "databases", entry: "?", value: data.NewObject()})
	written := c.write(c.config(), fields)
	s, err := scenario.Parse(written.text())
	if err != nil {
		return nil, err
	}
	_, graph, err := known.Load(s)
	if err != nil {
		return nil, err
	}
	return graph.Steps, nil
}

func isUsedBy(steps []*platform.Step, f field) bool {
	return slices.ContainsFunc(steps, func(step *platform.Step) bool {
		if f.name == "inputs" {
			return step.ID == f.entry || strings.EqualFold(step.Title, f.entry)
		}
		return step.Dialect != nil && (strings.EqualFold(step.Connection, f.entry) || strings.EqualFold(step.Dialect.Name, f.entry))
	})
}

// settleSchemas chooses between the case's schema and those of its databases, if each of these has one.
func (c *Case) settleSchemas(steps []*platform.Step) {
	general := c.field("schema", "")
	var own []field
	for _, step := range steps {
		if step.Dialect == nil {
			continue
		}
		f := c.field("databases", step.Connection)
		if f.name == "" {
			f = c.field("databases", step.Dialect.Name)
		}
		if f.name == "" {
			return
		}
		if !slices.Contains(own, f) {
			own = append(own, f)
		}
	}
	if general.name == "" || len(own) == 0 {
		return
	}
	loser := general
	isNear := general.file.Path == "" || path.Dir(general.file.Path) == c.folder()
	if len(own) == 1 && isNear {
		loser = own[0]
	}
	c.fields = slices.DeleteFunc(c.fields, func(f field) bool { return f == loser })
}

// refuseTwins keeps records.csv from silently hiding records.json.
func (c *Case) refuseTwins(companions []companion) {
	for _, used := range companions {
		for _, other := range companions {
			isTwin := other.File != used.File && path.Dir(other.Path) == path.Dir(used.Path) && strings.EqualFold(stem(other.Path), stem(used.Path))
			if isTwin && slices.Contains(c.Beside, used.File) {
				c.err = fmt.Errorf("%s and %s give the same field. Keep one", used.Name, other.Name)
			}
		}
	}
}

// accountForCompanions says which files no config uses. One that was named is then a config itself.
func (r *reader) accountForCompanions(files []*File) {
	isUsed := map[*File]bool{}
	for _, c := range r.Cases {
		for _, file := range c.Beside {
			isUsed[file] = true
		}
	}
	for _, file := range files {
		switch {
		case isUsed[file]:
		case file.Role == Named:
			c := wholeCase(file)
			c.offer(r.given.fields()...)
			r.Cases = append(r.Cases, c)
		default:
			r.skip(file, "No config takes anything from it.")
		}
	}
}
