function greet()
  print("hello")
end
