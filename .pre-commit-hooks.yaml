- id: cu2hip-check
  name: CUDA stays portable to HIP
  description: Fails when a changed file has something that cu2hip cannot port.
  entry: tools/pre-commit-hook check
  language: script
  require_serial: true

- id: cu2hip-port
  name: The HIP tree follows the CUDA one
  description: Ports the tree again, keeping edits made by hand. Give the folders as args, such as [src, -o, hip].
  entry: tools/pre-commit-hook port
  args: [., -o, hip]
  language: script
  pass_filenames: false
  always_run: true
