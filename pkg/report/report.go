// Package report holds a scan's result as data, and renders it.
package report

// Schema is the version of the JSON form.
const Schema = 1

// Report is the result for one input.
type Report struct {
	Schema int    `json:"schema"`
	Input  string `json:"input"`
	// Error is set where the input could not be read.
	Error     *Error     `json:"error"`
	Contracts []Contract `json:"contracts"`
	// FileErrors lists a project's broken files. Tokens that do not import them are still judged.
	FileErrors []Error `json:"file_errors,omitempty"`
	// Notes are facts about the whole input, such as an assumed compiler version.
	Notes      []string    `json:"notes,omitempty"`
	Provenance *Provenance `json:"provenance,omitempty"`
	Model      *ModelUse   `json:"model,omitempty"`
}

// Error says why something could not be read.
type Error struct {
	Code     string    `json:"code"`
	Message  string    `json:"message"`
	Location *Location `json:"location"`
	Excerpt  *Excerpt  `json:"excerpt,omitempty"`
}

// Provenance says what made a report.
type Provenance struct {
	Engine string `json:"engine"`
	// Rules is a hash of the rule packs.
	Rules string `json:"rules"`
}

// Contract is the result for one token.
type Contract struct {
	Name       string      `json:"name"`
	Location   Location    `json:"location"`
	Standards  []string    `json:"standards"`
	Findings   []Finding   `json:"findings"`
	Suspicions []Suspicion `json:"suspicions"`
	Traits     []Trait     `json:"traits"`
	Checks     []Check     `json:"checks"`
	// Assumptions are what the verdicts holds and bounded rest on.
	Assumptions []string `json:"assumptions"`
	// Invariants were proved for the contract and used in its proofs.
	Invariants []string `json:"invariants,omitempty"`
	// Notes qualify the whole result, such as that no transfer can ever succeed.
	Notes []string `json:"notes,omitempty"`
}

// Verdict is the result of one check.
type Verdict string

// The verdicts.
const (
	Holds     Verdict = "holds"
	Bounded   Verdict = "bounded"
	Violated  Verdict = "violated"
	Undecided Verdict = "undecided"
)

// Check is one rule against one function.
type Check struct {
	Rule     string  `json:"rule"`
	Function string  `json:"function"`
	Verdict  Verdict `json:"verdict"`
	// Reason says why a check is undecided, with the line, or what bounds it.
	Reason   string    `json:"reason,omitempty"`
	Location *Location `json:"location,omitempty"`
}

// Trait is something legal that an integrator needs to know.
type Trait struct {
	ID     string `json:"id"`
	Detail string `json:"detail"`
	// Needs says who can trigger it.
	Needs     Needs    `json:"needs"`
	Functions []string `json:"functions"`
	Location  Location `json:"location"`
	Proof     *Proof   `json:"proof,omitempty"`
}
