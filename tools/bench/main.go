// Command bench times the built binary on a folder of contracts, each .sol file as one input.
// Every figure counts the whole process with its Z3 children.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"symexplainer/pkg/report/render"
)

type bench struct {
	binary string
	dir    string
	files  []string
	out    *tabwriter.Writer
	// oneJob is the batch with one job, which several parts compare with.
	oneJob *batch
}

var parts = map[string]func(*bench) error{
	"batch":    (*bench).batches,
	"cold":     (*bench).cold,
	"guidance": (*bench).guidance,
	"formats":  (*bench).formats,
	"slither":  (*bench).slither,
	"growth":   (*bench).growth,
}

func main() {
	binary := flag.String("binary", "bin/symexplainer", "the program to time")
	chosen := flag.String("parts", "batch,cold,guidance", "what to measure, of batch, cold, guidance, formats, growth and slither")
	flag.Parse()
	if err := run(*binary, strings.Split(*chosen, ","), flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(binary string, chosen, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("usage: bench [-binary FILE] [-parts LIST] FOLDER")
	}
	for _, name := range chosen {
		if parts[name] == nil {
			return fmt.Errorf("unknown part %q", name)
		}
	}
	b := &bench{binary: binary, dir: args[0], out: tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)}
	err := filepath.WalkDir(b.dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && filepath.Ext(path) == ".sol" {
			b.files = append(b.files, path)
		}
		return err
	})
	if err != nil || len(b.files) == 0 {
		return cmp.Or(err, fmt.Errorf("%s has no .sol file", b.dir))
	}
	fmt.Printf("%s: %d files, on %d cores (%s/%s)\n", b.dir, len(b.files), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH)
	for _, name := range chosen {
		fmt.Println()
		if err := cmp.Or(parts[name](b), b.out.Flush()); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) row(format string, args ...any) { fmt.Fprintf(b.out, format+"\n", args...) }

func (b *bench) withOneJob() (one *batch, err error) {
	if b.oneJob == nil {
		b.oneJob, err = b.scanBatch(b.files, "--jobs=1")
	}
	return b.oneJob, err
}

func (b *bench) batches() error {
	one, err := b.withOneJob()
	if err != nil {
		return err
	}
	two, err := b.scanBatch(b.files, "--jobs=2")
	if err != nil {
		return err
	}
	b.row("batch\twall\tCPU\tpeak memory\tin its first half\t")
	for i, result := range []*batch{one, two} {
		b.row("--jobs %d\t%s\t%s\t%d MB\t%d MB\t", i+1, seconds(result.wall), seconds(result.cpu), result.peak/1e6, result.earlyPeak/1e6)
	}
	b.row("\ntwo jobs are %.2f times as fast as one; identical reports: %t", one.wall.Seconds()/two.wall.Seconds(), one.digest == two.digest)
	b.row("by stage, with one job: %s", one.stats)
	t := one.tally
	b.row("%d tokens, %d errors, %d inputs without a token; checks: %d hold, %d bounded, %d violated, %d undecided",
		t.Tokens, t.Errors, t.Tokenless, t.Holds, t.Bounded, t.Violated, t.Undecided)
	return nil
}

func (b *bench) cold() error {
	costs := make([]cost, len(b.files))
	for i, file := range b.files {
		var err error
		if costs[i], err = b.scanCold(file); err != nil {
			return err
		}
	}
	b.spreadHead("one cold process a file")
	b.spread("symexplainer", costs)
	order := make([]int, len(costs))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(costs[j].cpu, costs[i].cpu) })
	const slowestShown = 5
	b.row("\nslowest\twall\tCPU\t")
	for _, i := range order[:min(len(order), slowestShown)] {
		b.row("%s\t%s\t%s\t", filepath.Base(b.files[i]), seconds(costs[i].wall), seconds(costs[i].cpu))
	}
	return nil
}

func (b *bench) spreadHead(title string) {
	b.row("%s\twall: median\tp99\tmax\tCPU: median\tp99\tmax\t", title)
}

// spread prints the percentiles of some costs, and returns their medians.
func (b *bench) spread(name string, costs []cost) (median cost) {
	walls, cpus := make([]time.Duration, len(costs)), make([]time.Duration, len(costs))
	for i, c := range costs {
		walls[i], cpus[i] = c.wall, c.cpu
	}
	cells := []string{name}
	for _, times := range [][]time.Duration{walls, cpus} {
		for _, percent := range []int{50, 99, 100} {
			cells = append(cells, seconds(percentile(times, percent)))
		}
	}
	b.row("%s\t", strings.Join(cells, "\t"))
	return cost{wall: percentile(walls, 50), cpu: percentile(cpus, 50)}
}

// percentile is by nearest rank.
func percentile(times []time.Duration, percent int) time.Duration {
	return slices.Sorted(slices.Values(times))[(len(times)*percent+99)/100-1]
}

func (b *bench) guidance() error {
	guided, err := b.withOneJob()
	if err != nil {
		return err
	}
	unguided, err := b.scanBatch(b.files, "--jobs=1", "--unguided")
	if err != nil {
		return err
	}
	b.row("guidance\tCPU\tviolations\tthat the other misses\tundecided checks\tby stage")
	for i, pair := range [][2]*batch{{guided, unguided}, {unguided, guided}} {
		this, other := pair[0], pair[1]
		unique := 0
		for violation := range this.violations {
			if !other.violations[violation] {
				unique++
			}
		}
		b.row("%s\t%s\t%d\t%d\t%d\t%s", [...]string{"with", "without"}[i], seconds(this.cpu), len(this.violations), unique, this.tally.Undecided, this.stats)
	}
	return nil
}

func (b *bench) formats() error {
	b.row("format, as a batch\twall\tCPU\t")
	for _, format := range render.Formats {
		c, err := b.scanCold(append([]string{"--format=" + string(format)}, b.files...)...)
		if err != nil {
			return err
		}
		b.row("%s\t%s\t%s\t", format, seconds(c.wall), seconds(c.cpu))
	}
	work, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	for _, flag := range []string{"--pov-dir=" + work, "--check-fixes"} {
		c, err := b.scanCold(append([]string{flag}, b.files...)...)
		if err != nil {
			return err
		}
		b.row("text, with %s\t%s\t%s\t", strings.TrimSuffix(flag, "="+work), seconds(c.wall), seconds(c.cpu))
	}
	c, err := b.scanCold(b.dir)
	b.row("text, the folder as one project\t%s\t%s\t", seconds(c.wall), seconds(c.cpu))
	return err
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.3f s", d.Seconds()) }
