project('acme', 'c')

header = custom_target(
  'spirv.h',
  input: '../acme.json',
  output: 'spirv.h',
  depfile: 'spirv.d',
  command: [
    find_program('spirv-bindgen'), 'generate', '-t', 'c',
    '--overlay', '@INPUT@', '-o', '@OUTDIR@', '--depfile', '@DEPFILE@',
  ],
)

executable('example', 'main.c', header)
