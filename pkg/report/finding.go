package report

// Severity is how much a violation matters.
type Severity string

// The severities.
const (
	Low    Severity = "low"
	Medium Severity = "medium"
	High   Severity = "high"
)

// Evidence is what a finding rests on.
type Evidence string

// The kinds of evidence.
const (
	Declaration Evidence = "declaration"
	Replayed    Evidence = "replayed"
	EVM         Evidence = "evm"
)

// Needs is the least that it takes to bring something about.
type Needs string

// The needs, from least to most.
const (
	Anyone          Needs = "anyone"
	Privileged      Needs = "privileged"
	Deployment      Needs = "deployment"
	OutsideContract Needs = "outside-contract"
)

// Finding is one rule broken by one root cause.
type Finding struct {
	// ID survives moved lines, reformatting and unrelated edits.
	ID        string   `json:"id"`
	Rule      string   `json:"rule"`
	Severity  Severity `json:"severity"`
	Functions []string `json:"functions"`
	// Location is the line to change.
	Location Location `json:"location"`
	Evidence Evidence `json:"evidence"`
	Needs    Needs    `json:"needs"`
	// Title states the fault in one line.
	Title  string `json:"title"`
	Clause Clause `json:"clause"`
	// Why tells the fault from the proof, with its values.
	Why     string   `json:"why"`
	Remedy  string   `json:"remedy"`
	Excerpt *Excerpt `json:"excerpt,omitempty"`
	// Proof shows the fault for the first of Functions. Interface rules need none.
	Proof *Proof `json:"proof,omitempty"`
	// Declared is set for interface rules.
	Declared *Declared `json:"declared,omitempty"`
	Fix      *Fix      `json:"fix,omitempty"`
	// Suppressed says why the finding does not count for the exit status.
	Suppressed *Suppression `json:"suppressed,omitempty"`
	Opinion    *Opinion     `json:"opinion,omitempty"`
	Narrative  *Narrative   `json:"narrative,omitempty"`
}

// Declared sets a declaration that the standard asks for beside the one that is there.
type Declared struct {
	// Want is in Solidity, such as "function transfer(address to, uint256 value) returns (bool)".
	Want string `json:"want"`
	// Have is empty where there is none.
	Have string `json:"have,omitempty"`
}

// Clause is the part of a standard that a rule checks.
type Clause struct {
	// Standard is its title, such as "ERC-20".
	Standard string `json:"standard"`
	// Level is MUST or SHOULD.
	Level string `json:"level"`
	Text  string `json:"text"`
	Link  string `json:"link"`
}

// Suspicion is a violation that was neither reached from deployment nor refuted.
type Suspicion struct {
	ID       string   `json:"id"`
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Function string   `json:"function"`
	Location Location `json:"location"`
	Title    string   `json:"title"`
	Clause   Clause   `json:"clause"`
	// Why describes the state and the call that would break the rule.
	Why     string   `json:"why"`
	Excerpt *Excerpt `json:"excerpt,omitempty"`
	// Path lists the functions that the call may run.
	Path    []Location `json:"path,omitempty"`
	Opinion *Opinion   `json:"opinion,omitempty"`
}

// Fix is a change to the source that removes a finding.
type Fix struct {
	Summary string `json:"summary"`
	Diff    string `json:"diff"`
	Edits   []Edit `json:"edits"`
	// Checked is true only if a scan of the patched source lost the finding and gained none.
	Checked bool `json:"checked"`
	// Rejected says why the check failed, where it ran and did.
	Rejected string `json:"rejected,omitempty"`
}

// Edit replaces a range of bytes in a file.
type Edit struct {
	File  string `json:"file"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

// Suppression is the user's acceptance of a finding.
type Suppression struct {
	// By is "comment", "baseline" or "setting".
	By     string `json:"by"`
	Reason string `json:"reason,omitempty"`
}
