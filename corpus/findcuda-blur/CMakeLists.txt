cmake_minimum_required(VERSION 2.8.12)
project(blur)

set(CMAKE_CXX_FLAGS "${CMAKE_CXX_FLAGS} -std=c++14 -DBLUR_RADIUS=2")

add_subdirectory(blur)

include_directories(blur)
add_executable(blur-demo app/main.cpp app/pattern.c)
target_link_libraries(blur-demo blur)
