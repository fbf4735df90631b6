foreach name : ['usage', 'check', 'show', 'why', 'explain', 'output', 'docs']
  command_tests += {'cli_' + name: files('test_' + name + '.py')}
endforeach
