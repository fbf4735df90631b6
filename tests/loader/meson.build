subdir('fuzz')
