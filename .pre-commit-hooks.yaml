# For merges, your configuration needs `default_install_hook_types: [pre-commit, pre-merge-commit]`.
- id: plotproof
  name: Plotproof
  description: Builds the gate from what is staged, and runs its check.
  entry: tools/hooks/pre-commit
  language: script
  pass_filenames: false
  # Otherwise a commit that only deletes files would go unchecked.
  always_run: true
