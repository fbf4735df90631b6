# The command writes these from its own tables, so a cross build has them only if it can run it.
if is_windows or not meson.can_run_host_binaries()
  subdir_done()
endif

manual_page = custom_target(output: 'dxflags.1', command: [dxflags, 'manual'], capture: true,
                            install: true, install_dir: get_option('mandir') / 'man1',
                            install_tag: 'man')

foreach shell, path : {'bash': 'bash-completion/completions/dxflags',
                       'zsh': 'zsh/site-functions/_dxflags',
                       'fish': 'fish/vendor_completions.d/dxflags.fish'}
  custom_target(shell + ' completion', output: fs.name(path),
                command: [dxflags, 'completion', shell], capture: true,
                install: true, install_dir: get_option('datadir') / fs.parent(path),
                install_tag: 'runtime')
endforeach
