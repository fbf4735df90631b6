foreach area : ['repair', 'trim', 'compare', 'target']
  subdir(area)
endforeach
