package sqlite

import (
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"sqlrehearse/core/schema"
	"sqlrehearse/core/tap"
	"sqlrehearse/core/tap/sqlite/engine"
	"sqlrehearse/core/tap/sqlite/store"
)

// image is a database that holds a schema and nothing else. Copying it is far quicker than loading the schema again.
type image struct {
	dump  *schema.Dump
	zone  string
	clock *time.Time // nil unless a row depends on it

	store  *store.Image
	random rand.PCG
	tables map[*schema.Table]*tap.Table

	native *nativeImage
}

const (
	keptImages = 4
	// minImaged is the size of a schema, in bytes, below which loading it is as quick as copying it.
	minImaged = 2 << 10
)

var images struct {
	sync.Mutex
	list []*image // the last used first
}

func findImage(dump *schema.Dump, zone string, now time.Time) *image {
	images.Lock()
	defer images.Unlock()
	for i, kept := range images.list {
		if kept.dump == dump && kept.zone == zone && (kept.clock == nil || kept.clock.Equal(now)) {
			images.list = slices.Insert(slices.Delete(images.list, i, i+1), 0, kept)
			return kept
		}
	}
	return nil
}

func keepImage(made *image) {
	images.Lock()
	defer images.Unlock()
	others := slices.DeleteFunc(images.list, func(kept *image) bool { return kept.dump == made.dump })
	images.list = append([]*image{made}, others[:min(len(others), keptImages-1)]...)
}

// load builds a schema's tables and rows, or copies them from the last time.
func (t *emulation) load(dump *schema.Dump) {
	t.Store.Limit(engine.Until(t.ctx, engine.Uptime()+LoadLimit))
	if t.used || len(dump.Script.SQL) < minImaged {
		t.Load(dump)
		return
	}
	if t.image = findImage(dump, t.Zone.String(), t.Now); t.image != nil {
		t.Store.Restore(t.image.store)
		*t.random = t.image.random
		return
	}
	t.Load(dump)
	made := &image{dump: dump, zone: t.Zone.String(), store: t.Store.Image(), random: *t.random, tables: map[*schema.Table]*tap.Table{}}
	if t.ClockRead {
		made.clock = new(t.Now)
	}
	for _, definition := range t.Store.Catalog.Tables() {
		if definition.View == nil && !definition.Incomplete {
			made.tables[definition] = new(t.table(definition))
		}
	}
	t.CheckTime() // rows that were read past the limit are not all there
	t.image = made
	keepImage(made)
}
