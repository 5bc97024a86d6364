name: SymExplainer
description: Find, prove and explain where a Solidity token breaks ERC-20, ERC-721 or ERC-1155
branding:
  icon: shield
  color: purple

inputs:
  paths:
    description: The files or folders to scan, one a line
    default: "."
  fail-on:
    description: The least severity that fails the step (low, medium, high or never)
    default: ""
  allow-undecided:
    description: Whether to pass although a check is undecided (true or false)
    default: ""
  baseline:
    description: A file of accepted findings
    default: ""
  sarif-file:
    description: Where to write the SARIF report
    default: symexplainer.sarif

outputs:
  sarif-file:
    description: The SARIF report, for github/codeql-action/upload-sarif
    value: ${{ inputs.sarif-file }}

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - name: Build SymExplainer
      shell: bash
      run: make -C "$GITHUB_ACTION_PATH" build && "$GITHUB_ACTION_PATH/scripts/setup.sh" z3
    # The inputs reach the script as variables, so they stay text.
    - name: Scan
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action.sh" "$GITHUB_ACTION_PATH/bin/symexplainer"'
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_ALLOW_UNDECIDED: ${{ inputs.allow-undecided }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
