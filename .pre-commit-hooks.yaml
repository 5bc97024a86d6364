- id: symexplainer
  name: SymExplainer
  description: Check the project's tokens against ERC-20, ERC-721 and ERC-1155. Needs Z3 on the PATH.
  language: golang
  entry: symexplainer scan
  # A change to any file can break a token that imports it, so the whole project is scanned.
  args: ["."]
  pass_filenames: false
  files: (\.sol|symexplainer\.toml|foundry\.toml|remappings\.txt)$
