format: 1
name: Retail warehouse
