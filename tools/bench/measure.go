package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"symexplainer/pkg/report"
)

// cost is what a process took, with the children that it waited for.
type cost struct {
	wall, cpu time.Duration
}

// measure runs a command, and fails unless its exit status is one of statuses. If watch is set, it
// runs beside the process until done is closed.
func measure(cmd *exec.Cmd, watch func(pid int, done <-chan struct{}), statuses ...int) (cost, error) {
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return cost{}, err
	}
	done, watched := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(watched)
		if watch != nil {
			watch(cmd.Process.Pid, done)
		}
	}()
	err := cmd.Wait()
	spent := cost{time.Since(start), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()}
	close(done)
	<-watched
	if err != nil && !slices.Contains(statuses, cmd.ProcessState.ExitCode()) {
		return cost{}, fmt.Errorf("%.200s: %w", cmd, err)
	}
	return spent, nil
}

// scanStatuses are those with which a scan still ran to its end.
var scanStatuses = []int{1, 2, 3}

func (b *bench) scanCold(args ...string) (cost, error) {
	return measure(exec.Command(b.binary, append([]string{"scan"}, args...)...), nil, scanStatuses...)
}

// batch is one scan of many files.
type batch struct {
	cost
	// peak and earlyPeak are in bytes, for the process and its children together.
	peak, earlyPeak int
	stats           string
	digest          [sha256.Size]byte
	tally           report.Tally
	// violations holds input, contract, rule and function.
	violations map[[4]string]bool
	// tokens has each input's first token.
	tokens map[string]report.Contract
}

func (b *bench) scanBatch(files []string, flags ...string) (*batch, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(b.binary, slices.Concat([]string{"scan", "--format=jsonl", "--stats"}, flags, files)...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	result := &batch{violations: map[[4]string]bool{}, tokens: map[string]report.Contract{}}
	var err error
	if result.cost, err = measure(cmd, result.watchMemory, scanStatuses...); err != nil {
		return nil, err
	}
	_, stats, finished := strings.Cut(stderr.String(), "stats: ")
	if !finished {
		return nil, fmt.Errorf("the scan did not finish: %.2000s", &stderr)
	}
	result.stats, result.digest = strings.TrimSpace(stats), sha256.Sum256(stdout.Bytes())
	return result, result.read(&stdout)
}

func (b *batch) read(reports io.Reader) error {
	for decoder := json.NewDecoder(reports); decoder.More(); {
		var r report.Report
		if err := decoder.Decode(&r); err != nil {
			return err
		}
		b.tally.Add(&r)
		for _, contract := range slices.Backward(r.Contracts) {
			b.tokens[r.Input] = report.Contract{Name: contract.Name, Standards: contract.Standards}
			for _, check := range contract.Checks {
				if check.Verdict == report.Violated {
					b.violations[[4]string{r.Input, contract.Name, check.Rule, check.Function}] = true
				}
			}
		}
	}
	return nil
}

// watchMemory samples /proc, so it finds 0 on systems other than Linux.
func (b *batch) watchMemory(pid int, done <-chan struct{}) {
	ticker := time.NewTicker(20 * time.Millisecond)
	defer ticker.Stop()
	samples := []int{0}
	for {
		select {
		case <-ticker.C:
			samples = append(samples, residentBytes(strconv.Itoa(pid)))
		case <-done:
			b.peak, b.earlyPeak = slices.Max(samples), slices.Max(samples[:len(samples)/2+1])
			return
		}
	}
}

// residentBytes sums a process and its descendants. Those that end meanwhile count as 0.
func residentBytes(pid string) int {
	var size, resident int
	statm, _ := os.ReadFile("/proc/" + pid + "/statm")
	_, _ = fmt.Sscan(string(statm), &size, &resident)
	total := resident * os.Getpagesize()
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			total += residentBytes(child)
		}
	}
	return total
}
