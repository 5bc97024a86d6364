package report

// Rank orders severities: 1 for Low to 3 for High, and 0 for what is none.
func (s Severity) Rank() int {
	switch s {
	case Low:
		return 1
	case Medium:
		return 2
	case High:
		return 3
	}
	return 0
}

// Errors returns the input's error, or else those of its broken files.
func (r *Report) Errors() []Error {
	if r.Error != nil {
		return append([]Error{*r.Error}, r.FileErrors...)
	}
	return r.FileErrors
}

// Tally counts what some reports hold.
type Tally struct {
	Inputs, Errors int
	// Tokenless counts the inputs that were read and hold no token.
	Tokenless int
	Tokens    int
	// High, Medium and Low count the findings that are not suppressed.
	High, Medium, Low int
	Suppressed        int
	// Holds, Bounded, Violated and Undecided count checks.
	Holds, Bounded, Violated, Undecided int
}

// Add counts a report.
func (t *Tally) Add(r *Report) {
	t.Inputs++
	t.Errors += len(r.Errors())
	if len(r.Contracts) == 0 && len(r.Errors()) == 0 {
		t.Tokenless++
	}
	for i := range r.Contracts {
		t.AddContract(&r.Contracts[i])
	}
}

// AddContract counts a token.
func (t *Tally) AddContract(c *Contract) {
	t.Tokens++
	for i := range c.Findings {
		switch finding := &c.Findings[i]; {
		case finding.Suppressed != nil:
			t.Suppressed++
		case finding.Severity == High:
			t.High++
		case finding.Severity == Medium:
			t.Medium++
		default:
			t.Low++
		}
	}
	for i := range c.Checks {
		switch c.Checks[i].Verdict {
		case Holds:
			t.Holds++
		case Bounded:
			t.Bounded++
		case Violated:
			t.Violated++
		default:
			t.Undecided++
		}
	}
}

// AtLeast counts the findings of a severity or a higher one.
func (t *Tally) AtLeast(severity Severity) int {
	count := 0
	for rank, n := range [...]int{1: t.Low, 2: t.Medium, 3: t.High} {
		if rank >= severity.Rank() {
			count += n
		}
	}
	return count
}
